resources "terraform_data" "typo" {}
