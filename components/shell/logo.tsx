import Image from "next/image";

/** A compact one leaves out the name on a phone. */
export function Logo({ isCompact }: { isCompact?: boolean }) {
  return (
    <span className="flex items-center gap-2 font-semibold text-base tracking-tight">
      <Image src="/icon.svg" alt="" width={24} height={24} loading="eager" unoptimized />
      <span className={isCompact ? "max-sm:sr-only" : undefined}>RunLens</span>
    </span>
  );
}
