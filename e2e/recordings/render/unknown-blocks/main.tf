resource "aws_waf_ipset" "had_some" {
  name = "had_some"
  dynamic "ip_set_descriptors" {
    for_each = split(",", timestamp())
    content {
      type  = "IPV4"
      value = ip_set_descriptors.value
    }
  }
}

resource "aws_waf_ipset" "had_none" {
  name = "had_none"
  dynamic "ip_set_descriptors" {
    for_each = split(",", timestamp())
    content {
      type  = "IPV4"
      value = ip_set_descriptors.value
    }
  }
}

resource "aws_waf_ipset" "created" {
  name = "created"
  dynamic "ip_set_descriptors" {
    for_each = split(",", timestamp())
    content {
      type  = "IPV4"
      value = ip_set_descriptors.value
    }
  }
}
