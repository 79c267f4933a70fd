nul = null
