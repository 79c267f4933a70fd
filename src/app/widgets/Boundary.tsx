import { Component, Suspense, type ReactNode } from "react";
import { messageOf } from "../store/notices.ts";

interface Props {
  /** Shown while a lazy child loads, and instead of the message if it fails. */
  readonly fallback?: ReactNode;
  readonly children: ReactNode;
}

/** A panel that is still loading, or has failed, leaves the others working. */
export class Boundary extends Component<Props, { readonly problem?: string }> {
  override state: { readonly problem?: string } = {};

  static getDerivedStateFromError(cause: unknown): { problem: string } {
    return { problem: messageOf(cause) };
  }

  override render(): ReactNode {
    const { fallback, children } = this.props;
    if (this.state.problem === undefined) return <Suspense fallback={fallback}>{children}</Suspense>;
    if (fallback !== undefined) return fallback;
    return (
      <p className="empty" role="alert">
        This part could not be shown: {this.state.problem}
      </p>
    );
  }
}
