import type { ReactNode } from "react";
import type { Reply } from "../../core/triage/index.ts";
import { WithheldList } from "../share/Outgoing.tsx";
import { CopyField } from "../widgets/CopyField.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

interface Props {
  readonly reply: Reply;
  readonly onClose: () => void;
}

export default function ReplyDialog({ reply: { text, withheld, differences }, onClose }: Props): ReactNode {
  return (
    <Dialog title="The reply" onClose={onClose}>
      <CopyField label="Markdown" text={text} rows={withheld.length > 0 ? 14 : 22} />
      {withheld.length > 0 && (
        <div className="stack">
          <h3>Withheld from the reply and its link</h3>
          <WithheldList withheld={withheld} differences={differences} />
        </div>
      )}
    </Dialog>
  );
}
