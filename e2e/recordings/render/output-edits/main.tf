output "list_middle" { value = ["a", "b", "c", "x", "y", "e", "f", "g", "h"] }
output "list_same_length" { value = ["b", "c", "d", "e"] }
output "list_reordered" { value = ["d", "a", "c", "b"] }
output "list_of_objects" { value = [{ name = "a", port = 1, on = true }, { name = "b", port = 20, on = true }] }
output "object_added_first" { value = [{ k = 0 }, { k = 1 }, { k = 2 }] }
output "set" { value = toset(["a", "d", "e"]) }
output "map" { value = tomap({ "a b" = "10", "é" = "20", kept = "3", "new\"" = "" }) }
output "object" { value = { "a.b" = 2, id = "x", tags = { k = "v" }, kept = 2, nulled = null, filled = "x" } }
output "retyped" { value = ["text"] }
output "retyped_inside" { value = { a = { b = 1 }, b = "c", d = "1" } }
output "lines" { value = "one\n2\n2.5\nthree\n\nfour\n" }
output "lines_same_count" { value = "two\nthree\nfour" }
output "lines_from_one" { value = "  one\ntwo\n\n" }
output "lines_in_list" { value = ["a\nB\nc", "x"] }
output "json" { value = jsonencode({ Version = "1", Statement = [{ Effect = "Allow", Action = ["a", "c", "b"], Sid = null }] }) }
output "json_spaces" { value = "{\"a\":[1,2]}" }
output "json_empty_spaces" { value = "{}" }
output "json_numbers" { value = "{\"a\": 1, \"b\": 12345678901234567891, \"c\": 1e3}" }
output "json_to_text" { value = "a=1" }
output "json_retyped" { value = "{\"a\":\"[]\"}" }
output "json_then_text" { value = "[1] and more" }
output "json_after_space" { value = " {\"a\":1}\n" }
output "emptied" { value = "" }
output "empty" { value = "" }
output "nothing" { value = null }
output "numbers" { value = [1 / 3, 1e21, 9007199254740993, -0.5] }
output "escapes" { value = "tab\t quote\" $${x} <é> \u00a0" }
output "to_unknown" { value = timestamp() }
output "partly_unknown" { value = { a = timestamp(), b = [timestamp(), 1], c = toset([timestamp(), "x"]) } }
output "a_long_name_that_is_not_changed" { value = 1 }
output "secret" {
  value     = "b"
  sensitive = true
}
output "now_secret" {
  value     = "a"
  sensitive = true
}
