import { expect, test } from "vitest";
import { contextAt, pathOf } from "./context.ts";

const OPEN = 'resource "aws_elb" "web" {\n';

test.each([
  ["a resource's own arguments", "  na", []],
  ["a nested block", "  listener {\n    lb_", ["listener"]],
  ["after a closed block", "  listener {\n  }\n  ", []],
  ["a dynamic block's content", '  dynamic "listener" {\n    content {\n      ', ["listener"]],
  ["past braces in strings, comments and heredocs", '  a = "{${f("}")}" # {\n  b = <<-EOT\n  {\n  EOT\n  ', []],
  ["not a dynamic block's own arguments", '  dynamic "listener" {\n    ', undefined],
  ["not the keys of a map", "  tags = {\n    ", undefined],
  ["not an interpolation", '  name = "${var.', undefined],
])("the cursor is in: %s", (_, text, path) => {
  expect(pathOf(contextAt(OPEN + text))).toEqual(path);
});

test.each([
  ['  name = "we', "string"],
  ['  name = "web"', "code"],
  ["  # a note", "comment"],
  ["  a = <<EOT\nhalf", "string"],
])("after %j it is in %s", (text, within) => {
  expect(contextAt(OPEN + text).within).toBe(within);
});
