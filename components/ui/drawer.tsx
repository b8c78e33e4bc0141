import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { rememberFocus } from "./remember-focus";
import { ScrollRegion } from "./scroll-region";

interface DrawerProps {
  title: string;
  description: string;
  /** Buttons beside the title. */
  actions?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A panel over the right of the page, open while it is rendered. Closing it gives the focus back. */
export function Drawer({ title, description, actions, onClose, children }: DrawerProps) {
  const [restoreFocus] = useState(rememberFocus);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-20 bg-scrim print:hidden" />
        <Dialog.Content
          onCloseAutoFocus={restoreFocus}
          className="fixed inset-y-0 right-0 z-20 flex w-full max-w-2xl flex-col border-l bg-surface shadow-2xl outline-none print:hidden"
        >
          <div className="flex items-start gap-3 border-b px-5 py-3.5">
            <div className="min-w-0 flex-1">
              <Dialog.Title className="line-clamp-3 font-semibold text-lg">{title}</Dialog.Title>
              <Dialog.Description className="text-ink-faint">{description}</Dialog.Description>
            </div>
            <Dialog.Close asChild>
              <Button variant="quiet" square aria-label="Close" className="order-last">
                <X />
              </Button>
            </Dialog.Close>
            {actions}
          </div>
          <ScrollRegion label={title} className="flex-1 p-5">
            {children}
          </ScrollRegion>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
