/** @type {import("next").NextConfig} */
export default {
  // A second folder lets a development server run beside a production build.
  distDir: process.env.RUNLENS_WEB_DIR ?? ".next",
  poweredByHeader: false,
  devIndicators: false,
  // `npm run check` type-checks all the source; doing it again would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "X-Frame-Options", value: "DENY" },
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
  ],
};
