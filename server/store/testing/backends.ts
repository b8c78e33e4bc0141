import { createPostgresDatabase, hasPostgres } from "./postgres";

/** For `describe.for`: each way to store data, with the variables that select it. */
export const BACKENDS = [
  { name: "PGlite", available: true, create: async () => ({ env: {}, drop: async () => {} }) },
  {
    name: "Postgres",
    available: hasPostgres,
    async create() {
      const { url, drop } = await createPostgresDatabase();
      return { env: { DATABASE_URL: url }, drop };
    },
  },
];
