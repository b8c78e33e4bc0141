import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "./button";
import { Notice } from "./notice";
import { rememberFocus } from "./remember-focus";
import { useAttempt } from "./use-attempt";

interface ModalProps {
  title: string;
  description: ReactNode;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** A dialog, open while it is rendered. A stray click beside it does not close it, since it holds unsaved work. */
export function Modal({ title, description, wide, onClose, children }: ModalProps) {
  const [restoreFocus] = useState(rememberFocus);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-20 flex items-start justify-center overflow-y-auto bg-scrim p-3 sm:pt-[10dvh] print:hidden">
          <Dialog.Content
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={restoreFocus}
            className={clsx(
              "card relative w-full min-w-0 p-5 shadow-2xl outline-none",
              wide ? "max-w-2xl" : "max-w-lg",
            )}
          >
            <Dialog.Title className="line-clamp-3 pr-8 font-semibold text-lg">{title}</Dialog.Title>
            <Dialog.Description className="mb-4 text-ink-soft">{description}</Dialog.Description>
            {children}
            <Dialog.Close asChild>
              <Button variant="quiet" square aria-label="Close" className="absolute top-4 right-4">
                <X />
              </Button>
            </Dialog.Close>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface FormModalProps extends Omit<ModalProps, "children"> {
  /** The words on its button. */
  action: string;
  /** The dialog closes once this resolves. If it rejects, it shows why, and keeps what was typed. */
  onSubmit(field: (name: string) => string): unknown;
  children?: ReactNode;
}

export function FormModal({ action, onSubmit, children, ...modal }: FormModalProps) {
  const { attempt, pending, refusal } = useAttempt();
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    attempt(() => onSubmit((name) => String(fields.get(name) ?? "").trim()), modal.onClose);
  }
  return (
    <Modal {...modal}>
      <form onSubmit={submit} className="space-y-3">
        {children}
        {refusal && (
          <Notice tone="danger" title="Not saved">
            {refusal}
          </Notice>
        )}
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={modal.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" aria-disabled={pending}>
            {pending ? "Saving…" : action}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
