import { letters } from "../spelling.ts";

/** The modules whose types do not begin with the module's own name: what they begin with instead. */
const PREFIXES = new Map(
  Object.entries({
    amp: ["prometheus"],
    applicationloadbalancing: ["lb"],
    bcmdata: ["bcmdataexports"],
    cfg: ["config", "config_configuration", "config_config"],
    cloudcontrol: ["cloudcontrolapi"],
    costexplorer: ["ce"],
    directconnect: ["dx"],
    ec2: ["ec2", "", "vpc"],
    ec2clientvpn: ["ec2_client_vpn"],
    ec2transitgateway: ["ec2_transit_gateway", "ec2"],
    elasticloadbalancing: ["elb", "", "load_balancer", "lb"],
    elasticloadbalancingv2: ["lb"],
    elb: ["elb", "", "load_balancer", "lb"],
    opensearchingest: ["osis"],
    rds: ["rds", "db"],
    resourceexplorer: ["resourceexplorer2"],
    route53recoverycontrol: ["route53recoverycontrolconfig"],
    s3: ["s3", "s3_bucket"],
    serverlessrepository: ["serverlessapplicationrepository"],
    sns: ["sns", "sns_topic"],
    sqs: ["sqs", "sqs_queue"],
  }),
);

/** The classes whose own name says something else than their type's. */
const EXCEPTIONS = new Map(
  Object.entries({
    "alb.LoadBalancer": "aws_alb",
    "apigateway.Response": "aws_api_gateway_gateway_response",
    "applicationloadbalancing.LoadBalancer": "aws_lb",
    "autoscaling.Tag": "aws_autoscaling_group_tag",
    "cloudtrail.Trail": "aws_cloudtrail",
    "codedeploy.Application": "aws_codedeploy_app",
    "codepipeline.Pipeline": "aws_codepipeline",
    "cognito.IdentityPoolRoleAttachment": "aws_cognito_identity_pool_roles_attachment",
    "ec2.DedicatedHost": "aws_ec2_host",
    "ec2.NetworkInterfaceSecurityGroupAttachment": "aws_network_interface_sg_attachment",
    "ec2.PeeringConnectionOptions": "aws_vpc_peering_connection_options",
    "elasticloadbalancing.LoadBalancer": "aws_elb",
    "elasticloadbalancingv2.LoadBalancer": "aws_lb",
    "elb.LoadBalancer": "aws_elb",
    "iam.SshKey": "aws_iam_user_ssh_key",
    "lb.LoadBalancer": "aws_lb",
    "rds.RoleAssociation": "aws_db_instance_role_association",
    "s3.BucketReplicationConfig": "aws_s3_bucket_replication_configuration",
    "ses.MailFrom": "aws_ses_domain_mail_from",
  }),
);

export interface ResourceClass {
  readonly module: string;
  readonly className: string;
}

/** Python writes `lambda_`, since `lambda` is one of its keywords. */
function moduleName(module: string): string {
  return module.replace(/_$/, "");
}

/** Such as `aws:acm/certificate:Certificate`. */
export function tokenOf({ module, className }: ResourceClass): string {
  return `aws:${moduleName(module)}/${className[0]!.toLowerCase()}${className.slice(1)}:${className}`;
}

export function classOf(token: string): ResourceClass | undefined {
  const [, module, className] = /^aws:(\w+)\/\w+:(\w+)$/.exec(token) ?? [];
  return module && className ? { module, className } : undefined;
}

const indexes = new WeakMap<object, Map<string, string>>();

/** The Terraform type of a class. `names` has the harvested types as its keys. */
export function terraformType(resource: ResourceClass, names: object): string | undefined {
  let index = indexes.get(names);
  if (!index) indexes.set(names, (index = new Map(Object.keys(names).map((type) => [letters(type), type]))));
  const module = moduleName(resource.module);
  const exception = EXCEPTIONS.get(`${module}.${resource.className}`);
  if (exception) return exception;
  // `V2` marks a class that follows Terraform where an older class of that name did not.
  const classNames = [resource.className, resource.className.replace(/v2$/i, "")];
  const prefixes = PREFIXES.get(module) ?? [module];
  const candidates = classNames.flatMap((name) => prefixes.map((prefix) => letters(`aws${prefix}${name}`)));
  return candidates.map((candidate) => index.get(candidate)).find(Boolean);
}
