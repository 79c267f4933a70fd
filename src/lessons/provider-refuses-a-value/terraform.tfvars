tenancy = "Shared"
