import { afterAll } from "vitest";
import { cleanUp } from "./server";

afterAll(cleanUp);
