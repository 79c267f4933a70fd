data "archive_file" "inline" {
  type        = "zip"
  output_path = "inline.zip"

  source {
    filename = "main.py"
    content  = file("src/main.py")
  }

  source {
    filename = "données/empty.txt"
    content  = "x"
  }
}

data "archive_file" "content" {
  type                    = "zip"
  output_path             = "content.zip"
  source_content          = join("\n", [for n in range(900) : "line ${n * n % 97} of ${n % 13} lines"])
  source_content_filename = "lines.txt"
}

data "archive_file" "file" {
  type        = "zip"
  output_path = "file.zip"
  source_file = "${path.module}/src/main.py"
}

data "archive_file" "folder" {
  type             = "zip"
  output_path      = "folder.zip"
  source_dir       = "${path.module}/src"
  output_file_mode = "0666"
  excludes         = ["notes", "**/*.md"]
}

data "cloudinit_config" "plain" {
  gzip          = false
  base64_encode = false
  boundary      = "//"

  part {
    content = "echo one\n"
  }

  part {
    filename     = "init.cfg"
    content_type = "text/cloud-config"
    merge_type   = "list(append)+dict(recurse_array)"
    content      = "packages: [git]"
  }
}

data "cloudinit_config" "packed" {
  part {
    content_type = "text/x-shellscript"
    content      = "#!/bin/sh\necho ready\n"
  }
}

data "template_cloudinit_config" "old" {
  gzip = false

  part {
    content = "echo one\n"
  }
}

data "template_cloudinit_config" "packed" {
  part {
    filename = "a.sh"
    content  = "echo one\n"
  }
}

data "template_file" "greeting" {
  template = "Hello, $${upper(name)}: $${port + 1}%%{if name != \"\"}!%%{endif}"
  vars     = { name = "shop", port = 80 }
}

data "local_file" "source" {
  filename = "${path.module}/src/main.py"
}

output "archives" {
  value = [data.archive_file.inline, data.archive_file.content.output_sha, data.archive_file.file, data.archive_file.folder]
}

output "cloud_init" {
  value = [data.cloudinit_config.plain, data.cloudinit_config.packed, data.template_cloudinit_config.old, data.template_cloudinit_config.packed]
}

output "others" {
  value = [data.template_file.greeting, data.local_file.source]
}
