/** @type {import("next").NextConfig} */
export default {
  // A second folder lets a development server run beside a production build.
  distDir: process.env.RUNLENS_WEB_DIR ?? ".next",
  poweredByHeader: false,
  devIndicators: false,
  // `npm run check` type-checks all the source; doing it again would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // A command that serves only its own run needs few of the routes, and no page.
    preloadEntriesOnStart: false,
    // Nothing reads a build's maps, and the package leaves them out.
    turbopackSourceMaps: process.env.NODE_ENV === "development",
  },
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
