import NextLink from "next/link";
import type { ComponentProps } from "react";

/** Next would send two requests for each link in view. Every page is dynamic, so they would save a click nothing. */
export function Link({ prefetch = false, ...props }: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={prefetch} {...props} />;
}
