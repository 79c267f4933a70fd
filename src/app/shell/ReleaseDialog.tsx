import type { ReactNode } from "react";
import { normalVersion, releaseId } from "../../core/light.ts";
import { TERRAFORM } from "../store/releases.ts";
import { pickRelease } from "../store/work.ts";
import { PromptDialog } from "../widgets/PromptDialog.tsx";

interface Props {
  readonly name: string;
  readonly example: string;
  readonly onClose: () => void;
}

export default function ReleaseDialog({ name, example, onClose }: Props): ReactNode {
  function handleSubmit(text: string): string | undefined {
    const release = name === TERRAFORM ? releaseId(text) : normalVersion(text);
    if (release) pickRelease(name, release);
    return release ? undefined : `That is no release number. Write one like ${example}.`;
  }

  return (
    <PromptDialog
      title="Another release"
      label="Release number"
      hint={`Any number will do${name === TERRAFORM ? ", or tofu-1.10.0 for OpenTofu" : ""}. One that was not recorded behaves like the nearest that was, and the assumptions say so.`}
      confirm="Use it"
      onSubmit={handleSubmit}
      onClose={onClose}
    />
  );
}
