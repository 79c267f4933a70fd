resource "kubernetes_validating_admission_policy_v1" "edited" {
  metadata = { name = "edited", labels = { a = "2" } }
  spec = {
    failure_policy    = "Fail"
    audit_annotations = [{ key = "a", value_expression = "1" }, { key = "b", value_expression = "" }]
    match_constraints = { match_policy = "Exact" }
    validations       = timestamp() == "" ? [] : [{ expression = "true", message = "m" }]
    variables         = [{ name = "new", expression = sensitive("1") }]
  }
}
resource "kubernetes_validating_admission_policy_v1" "created" {
  metadata = { name = "created" }
  spec = {
    failure_policy    = "Ignore"
    audit_annotations = []
    match_constraints = {}
  }
}
