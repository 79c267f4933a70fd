import * as aws from "@pulumi/aws";

const hosts = ["health", "uptime", "incidents"];

const certificate = new aws.acm.Certificate("status", {
  domainName: "status.example.com",
  validationMethod: "DNS",
  subjectAlternativeNames: hosts.map((host) => `${host}.example.com`),
});

export const arn = certificate.arn;
