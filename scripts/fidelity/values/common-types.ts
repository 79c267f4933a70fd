const NAMES: Readonly<Record<string, string>> = {
  aws: `acm_certificate api_gateway_rest_api autoscaling_group cloudfront_distribution cloudwatch_event_rule
    cloudwatch_event_target cloudwatch_log_group cloudwatch_metric_alarm db_instance db_subnet_group dynamodb_table
    ebs_volume ecr_repository ecs_cluster ecs_service ecs_task_definition efs_file_system eip eks_cluster eks_node_group
    elasticache_cluster iam_instance_profile iam_policy iam_role iam_role_policy iam_role_policy_attachment iam_user
    instance kms_alias kms_key lambda_function lambda_permission launch_template lb lb_listener lb_target_group
    network_acl_rule rds_cluster route route53_record route53_zone s3_bucket s3_bucket_policy s3_object
    secretsmanager_secret security_group security_group_rule sns_topic sns_topic_subscription sqs_queue ssm_parameter
    subnet vpc vpc_endpoint vpc_security_group_ingress_rule`,
  google: `artifact_registry_repository bigquery_dataset bigquery_table cloud_run_v2_service cloud_scheduler_job
    cloudfunctions_function compute_address compute_backend_service compute_disk compute_firewall compute_global_address
    compute_health_check compute_instance compute_instance_template compute_network compute_router compute_router_nat
    compute_subnetwork container_cluster container_node_pool dns_managed_zone dns_record_set kms_crypto_key project
    project_iam_binding project_iam_custom_role project_iam_member project_service pubsub_subscription pubsub_topic
    redis_instance secret_manager_secret service_account service_account_iam_member sql_database_instance
    storage_bucket storage_bucket_iam_member`,
  azurerm: `application_insights container_registry cosmosdb_account dns_a_record key_vault key_vault_access_policy
    key_vault_secret kubernetes_cluster kubernetes_cluster_node_pool lb linux_virtual_machine linux_web_app
    log_analytics_workspace managed_disk monitor_diagnostic_setting mssql_database mssql_server nat_gateway
    network_interface network_security_group network_security_rule postgresql_flexible_server private_dns_zone
    private_endpoint public_ip redis_cache resource_group role_assignment route_table service_plan servicebus_namespace
    storage_account storage_container subnet subnet_network_security_group_association user_assigned_identity
    virtual_network virtual_network_peering`,
};

/** The resource types that most configurations of a provider are made of. */
export function commonTypes(provider: string): string[] {
  return (NAMES[provider] ?? "").split(/\s+/).map((name) => `${provider}_${name}`);
}
