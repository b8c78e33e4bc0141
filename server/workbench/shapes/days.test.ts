import fc from "fast-check";
import { expect, it } from "vitest";
import { addDays, dayReader, startsOf } from "./days";

it.for([
  ["Asia/Kathmandu", "2030-01-02", "2030-01-01T18:15"],
  ["Pacific/Kiritimati", "2030-01-02", "2030-01-01T10:00"],
  ["America/New_York", "2024-03-11", "2024-03-11T04:00"],
  // The clocks went from midnight straight to one.
  ["America/Santiago", "2024-09-08", "2024-09-08T04:00"],
])("in %s, %s starts at %s", ([timeZone, day, start]) => {
  expect(startsOf([day], timeZone)).toEqual([new Date(`${start}Z`)]);
});

it("starts each day where the one before ends, in any zone", () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  fc.assert(
    fc.property(zones, fc.nat(3000), (timeZone, later) => {
      const days = Array.from({ length: 60 }, (_, index) => addDays("2020-01-01", later + index));
      const [dayAt, starts] = [dayReader(timeZone), startsOf(days, timeZone).map(Number)];
      expect(starts.map((at) => dayAt(at))).toEqual(days);
      expect(starts.map((at) => dayAt(at - 1))).toEqual(days.map((day) => addDays(day, -1)));
    }),
    { numRuns: 40 },
  );
});
