import { messageOf } from "../page/dialog.js";
import { toast } from "../page/toast.js";

/** Does what the teacher asked for, or says why it cannot be done. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    toast(messageOf(error));
  }
}
