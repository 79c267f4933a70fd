provider "google" {
  access_token    = "none"
  universe_domain = "example.test"
  project         = "shop"
}

provider "vault" {
  address                = "http://127.0.0.1:8200"
  token                  = "none"
  skip_child_token       = true
  skip_get_vault_version = true
}

data "google_iam_policy" "team" {
  binding {
    role    = "roles/viewer"
    members = ["user:zoe@example.com", "group:ops@example.com"]
  }

  binding {
    role    = "roles/viewer"
    members = ["user:ann@example.com"]
  }

  binding {
    role    = "roles/editor"
    members = ["user:ann@example.com"]

    condition {
      title      = "until 2030"
      expression = "request.time < timestamp(\"2030-01-01T00:00:00Z\")"
    }
  }

  binding {
    role    = "roles/editor"
    members = ["user:zoe@example.com"]
  }

  audit_config {
    service = "storage.googleapis.com"

    audit_log_configs {
      log_type         = "DATA_READ"
      exempted_members = ["user:zoe@example.com", "user:ann@example.com"]
    }

    audit_log_configs {
      log_type = "DATA_WRITE"
    }
  }
}

data "vault_policy_document" "team" {
  rule {
    path         = "secret/*"
    capabilities = ["read", "list"]
    description  = "Read all secrets"
  }

  rule {
    path                  = "secret/shop"
    capabilities          = ["create"]
    required_parameters   = ["owner"]
    subscribe_event_types = ["*"]
    max_wrapping_ttl      = "1h"

    allowed_parameter {
      key   = "stage"
      value = ["test", "live"]
    }

    allowed_parameter {
      key   = "*"
      value = []
    }
  }
}

output "policies" {
  value = [
    data.google_iam_policy.team.policy_data, data.google_iam_policy.team.id,
    data.vault_policy_document.team.hcl, data.vault_policy_document.team.id,
  ]
}
