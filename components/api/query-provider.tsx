"use client";
import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { signInAddress } from "@/components/sign-in/addresses";
import { ApiError } from "./client";

function leaveIfSignedOut(error: Error) {
  if (error instanceof ApiError && error.status === 401 && location.pathname !== "/sign-in") {
    location.assign(signInAddress(location.pathname + location.search));
  }
}

function createClient() {
  // The server is usually on this machine, so the browser being offline says nothing about it.
  const networkMode = "always";
  return new QueryClient({
    queryCache: new QueryCache({ onError: leaveIfSignedOut }),
    mutationCache: new MutationCache({ onError: leaveIfSignedOut }),
    defaultOptions: {
      mutations: { networkMode },
      queries: {
        networkMode,
        retry: (failures, error) =>
          failures < 1 && error instanceof ApiError && (error.status === 0 || error.status >= 500),
      },
    },
  });
}

export function QueryProvider({ children }: { children: ReactNode }) {
  const [client] = useState(createClient);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
