import { useMutation } from "@tanstack/react-query";
import { Check, CircleUser, Contrast, KeyRound, LogOut, Monitor, Moon, Sun, Users } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useWorkbench } from "@/components/api/workbench";
import { Link } from "@/components/ui/link";
import { ITEM, Menu } from "@/components/ui/menu";
import { applyTheme, parseTheme } from "./theme";

const THEMES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
];

function ThemeChoices() {
  const [current] = useState(() => parseTheme(document.documentElement.dataset.theme));
  return (
    <DropdownMenu.RadioGroup value={current} onValueChange={(value) => applyTheme(parseTheme(value))}>
      {THEMES.map(({ value, label, icon: Icon }) => (
        <DropdownMenu.RadioItem key={value} value={value} className={ITEM}>
          <Icon aria-hidden />
          {label}
          <DropdownMenu.ItemIndicator className="ml-auto">
            <Check aria-hidden className="size-4" />
          </DropdownMenu.ItemIndicator>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function ThemeMenu() {
  return (
    <Menu label="Appearance" icon={<Contrast />}>
      <ThemeChoices />
    </Menu>
  );
}

export function AccountMenu() {
  const workbench = useWorkbench().data;
  const signOut = useMutation({
    mutationFn: () => request("/auth/session", { method: "DELETE" }),
    onSuccess: () => location.assign("/sign-in"),
  });
  return (
    <Menu label="Account" icon={<CircleUser />}>
      {workbench && (
        <DropdownMenu.Label className="mb-1 border-b px-2 pt-1 pb-2">
          <p className="font-medium">{workbench.user.name}</p>
          <p className="text-ink-faint text-xs">
            RunLens {workbench.version} ·{" "}
            {workbench.database === "embedded" ? "embedded database" : "Postgres server"}
          </p>
        </DropdownMenu.Label>
      )}
      <DropdownMenu.Item asChild className={ITEM}>
        <Link href="/account">
          <KeyRound aria-hidden />
          Account and API tokens
        </Link>
      </DropdownMenu.Item>
      {workbench?.user.isOwner && (
        <DropdownMenu.Item asChild className={ITEM}>
          <Link href="/people">
            <Users aria-hidden />
            People
          </Link>
        </DropdownMenu.Item>
      )}
      <DropdownMenu.Item
        className={ITEM}
        onSelect={(event) => {
          event.preventDefault();
          signOut.mutate();
        }}
      >
        <LogOut aria-hidden />
        Sign out
      </DropdownMenu.Item>
      {signOut.error && (
        <p role="alert" className="px-2 py-1 text-danger text-xs">
          {signOut.error.message}
        </p>
      )}
    </Menu>
  );
}
