import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactElement, useRef, useState } from "react";
import { ITEM, MenuContent } from "./menu";

export interface MenuAction {
  label: string;
  icon?: LucideIcon;
  /** As `aria-keyshortcuts` has them. Whoever offers the action listens for them. */
  keys?: string;
  run(): void;
}

/** An action runs once the focus is back on the button, so a dialog that it opens returns there. */
export function ActionMenu({ actions, children }: { actions: MenuAction[]; children: ReactElement }) {
  const [trigger, setTrigger] = useState<HTMLButtonElement | null>(null);
  const chosen = useRef<MenuAction>(null);
  function runChosen(event: Event) {
    if (!chosen.current) return;
    event.preventDefault();
    trigger?.focus({ preventScroll: true });
    chosen.current.run();
    chosen.current = null;
  }
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild ref={setTrigger}>
        {children}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={trigger?.closest("[role=dialog], main")}>
        <MenuContent align="end" onCloseAutoFocus={runChosen}>
          {actions.map((action) => (
            <DropdownMenu.Item
              key={action.label}
              className={ITEM}
              aria-keyshortcuts={action.keys}
              onSelect={() => {
                chosen.current = action;
              }}
            >
              {action.icon && <action.icon aria-hidden />}
              {action.label}
              {action.keys && (
                <span aria-hidden className="ml-auto pl-4 text-ink-faint text-xs">
                  {action.keys.replace("ArrowUp", "↑").replace("ArrowDown", "↓")}
                </span>
              )}
            </DropdownMenu.Item>
          ))}
        </MenuContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
