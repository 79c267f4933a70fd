resource "aws_lex_slot_type" "versioned" {
  name           = "versioned"
  create_version = true
  description    = "b"

  enumeration_value {
    value = "small"
  }
}

resource "aws_lex_slot_type" "unversioned" {
  name           = "unversioned"
  create_version = false
  description    = "b"

  enumeration_value {
    value = "small"
  }
}

resource "aws_lex_slot_type" "switched_on" {
  name           = "switched_on"
  create_version = true
  description    = "a"

  enumeration_value {
    value = "small"
  }
}

resource "aws_lex_intent" "versioned" {
  name              = "versioned"
  create_version    = true
  sample_utterances = ["b"]

  fulfillment_activity {
    type = "ReturnIntent"
  }
}

resource "aws_lex_bot" "versioned" {
  name           = "versioned"
  create_version = true
  child_directed = false

  abort_statement {
    message {
      content      = "b"
      content_type = "PlainText"
    }
  }

  intent {
    intent_name    = "order"
    intent_version = "1"
  }
}
