import { dismiss, notify, type Notice } from "../store/notices.ts";
import { useWork } from "../store/work.ts";

/** A notice about the work that is open. It goes when other work is opened. */
export function notifyAboutWork(notice: Notice): void {
  const { opening } = useWork.getState();
  notify(notice);
  const stop = useWork.subscribe((state) => {
    if (state.opening === opening) return;
    stop();
    dismiss(notice.id);
  });
}
