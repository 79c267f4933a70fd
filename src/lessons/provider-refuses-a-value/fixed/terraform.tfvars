tenancy = "Default"
