resource "aws_elb" "p21" {
  name = "back"
  subnets = ["subnet-2", "subnet-3"]
  idle_timeout = 60
  listener {
    lb_port = 443
    instance_port = 8000
    lb_protocol = "http"
    instance_protocol = "http"
  }
  listener {
    lb_port = 8080
    instance_port = 80
    lb_protocol = "http"
    instance_protocol = "http"
  }
  listener {
    lb_port = 80
    instance_port = 80
    lb_protocol = "http"
    instance_protocol = "http"
  }
  health_check {
    healthy_threshold = 2
    unhealthy_threshold = 2
    timeout = 3
    target = "HTTP:80/"
    interval = 30
  }
}
