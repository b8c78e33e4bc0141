import { expect, it } from "vitest";
import { configOf } from "../config/testing/config-of";
import { classifyError } from "./errors";
import { Unreachable } from "./fault";

it.each([
  ["DEPTH_ZERO_SELF_SIGNED_CERT", null, "NODE_EXTRA_CA_CERTS"],
  ["UNABLE_TO_VERIFY_LEAF_SIGNATURE", null, "NODE_EXTRA_CA_CERTS"],
  ["CERT_HAS_EXPIRED", null, "must be in date"],
  ["ERR_TLS_CERT_ALTNAME_INVALID", null, "name the host"],
  ["ECONNRESET", { afterMs: 0 }, "Check that it is up"],
])("a connection that fails with %s has the retry %j", (code, retry, advice) => {
  const { models } = configOf({ providers: { ollama: { models: { m: {} } } } });
  const error = new Unreachable("", { cause: Object.assign(new Error("refused"), { code }) });
  expect(classifyError(error, models.providers.get("ollama"), { model: "m" })).toMatchObject({
    retry,
    message: expect.stringContaining(advice),
  });
});
