import { expect, it } from "vitest";
import { readConfig } from "./config";

it("uses no model for a key that merely lies in the environment", () => {
  expect(readConfig({ OPENAI_API_KEY: "sk-1", OPENAI_BASE_URL: "not even a URL" }).model).toBeNull();
});

it("takes blank variables as unset", () => {
  expect(readConfig({ DATABASE_URL: "", RUNLENS_TOKEN: " ", RUNLENS_MODEL: "" })).toEqual(readConfig({}));
});

it("defaults a named model to OpenAI", () => {
  expect(readConfig({ RUNLENS_MODEL: "m", OPENAI_API_KEY: "sk-1" }).model).toEqual({
    name: "m",
    baseUrl: "https://api.openai.com/v1",
    apiKey: "sk-1",
  });
});

it.each([
  [{ RUNLENS_MODEL: "m" }, "RUNLENS_MODEL: needs OPENAI_API_KEY"],
  [
    { RUNLENS_MODEL: "m", OPENAI_BASE_URL: "localhost:8080" },
    "OPENAI_BASE_URL: must be an http or https URL",
  ],
  [{ RUNLENS_MODEL: "m", OPENAI_BASE_URL: "http://me:secret@localhost/v1" }, "must not hold credentials"],
  [{ DATABASE_URL: "mysql://localhost/db" }, "DATABASE_URL: must begin with postgres://"],
  [{ RUNLENS_MAX_UPLOAD_MB: "lots" }, "RUNLENS_MAX_UPLOAD_MB"],
])("names the variable at fault in %j", (env, message) => {
  expect(() => readConfig(env)).toThrow(message);
});
