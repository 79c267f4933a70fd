import type { ReactNode } from "react";
import { CopyField } from "../widgets/CopyField.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

interface Props {
  readonly reply: string;
  readonly onClose: () => void;
}

export default function ReplyDialog({ reply, onClose }: Props): ReactNode {
  return (
    <Dialog title="The reply" onClose={onClose}>
      <CopyField label="Markdown" text={reply} rows={22} />
    </Dialog>
  );
}
