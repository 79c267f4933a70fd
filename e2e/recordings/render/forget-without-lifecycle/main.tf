removed {
  from = terraform_data.forgotten
}
