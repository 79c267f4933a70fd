import { uuid } from "../apply/invent.ts";
import type { Model, CloudObject } from "../model.ts";

const SUBSCRIPTION = "/subscriptions/00000000-0000-0000-0000-000000000000";

/** Those whose ids modules often validate. */
const KINDS = new Map(
  Object.entries({
    azurerm_key_vault: "KeyVault/vaults",
    azurerm_log_analytics_workspace: "OperationalInsights/workspaces",
    azurerm_network_security_group: "Network/networkSecurityGroups",
    azurerm_storage_account: "Storage/storageAccounts",
    azurerm_virtual_network: "Network/virtualNetworks",
  }),
);

function invent(name: string, subject: CloudObject): string | undefined {
  if (name !== "id") return /^(principal|tenant|client)_id$/.test(name) ? uuid(subject, name) : undefined;
  const own = subject.text("name") ?? subject.chance("id", 8);
  if (subject.type === "azurerm_resource_group") return `${SUBSCRIPTION}/resourceGroups/${own}`;
  const kind = subject.type.replace("azurerm_", "").replaceAll(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return `${SUBSCRIPTION}/resourceGroups/${subject.text("resource_group_name") ?? "example"}/providers/Microsoft.${KINDS.get(subject.type) ?? `Resources/${kind}s`}/${own}`;
}

export const MODEL: Model = {
  wordingFrom: { terse: "2.62.0", titled: "2.80.0", quoted: "3.75.0" },
  entries: [],
  invent,
};
