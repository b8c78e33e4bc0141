"use client";
import { useMutation } from "@tanstack/react-query";
import { useId, useState } from "react";
import { post } from "@/components/api/client";
import { Logo } from "@/components/shell/logo";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function SignInScreen({ linkExpired }: { linkExpired: boolean }) {
  const id = useId();
  const [token, setToken] = useState("");
  const signIn = useMutation({
    mutationFn: () => post("/auth/token", { token: token.trim() }),
    onSuccess: () => location.assign("/"),
  });
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col items-center justify-center gap-6 px-4 pb-16">
      <Logo />
      <div className="card w-full space-y-4 p-6 shadow-xs [&_code]:text-ink [&_code]:text-xs">
        <div>
          <h1 className="font-semibold text-lg">Sign in</h1>
          <p className="mt-1 text-ink-soft">
            Open the link that <code>runlens serve</code> printed in your terminal when it started.
          </p>
        </div>
        {linkExpired && (
          <Notice tone="warning">
            That link is no longer valid. Use the newest one, or the token below.
          </Notice>
        )}
        <form
          className="space-y-3 border-t pt-4"
          onSubmit={(event) => {
            event.preventDefault();
            signIn.mutate();
          }}
        >
          <div className="space-y-1.5">
            <label htmlFor={id} className="block font-medium">
              Or enter the API token
            </label>
            <input
              id={id}
              type="password"
              required
              autoComplete="current-password"
              aria-describedby={`${id}-hint`}
              className="control w-full font-mono"
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
            <p id={`${id}-hint`} className="text-ink-faint text-xs">
              The value of <code>RUNLENS_TOKEN</code>, or the file <code>token</code> in the data folder.
            </p>
          </div>
          {signIn.error && <Notice tone="danger">{signIn.error.message}</Notice>}
          <Button type="submit" variant="primary" className="w-full" disabled={signIn.isPending}>
            Sign in
          </Button>
        </form>
      </div>
    </main>
  );
}
