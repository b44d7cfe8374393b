// Expected values are read from a calendar. New York's clocks went forward on 8 March 2020.
import { format } from "node:util";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { danfo, frame } from "../../../../workbench";

describe.each([
  ["America/New_York", 300],
  ["Asia/Tokyo", -540],
])("in %s", (zone, minutesBehind) => {
  beforeAll(() => {
    vi.stubEnv("TZ", zone);
    expect(new Date("2020-01-01").getTimezoneOffset()).toBe(minutesBehind);
  });
  afterAll(() => vi.unstubAllEnvs());

  test("dt gives the parts of a date as it is written, and keeps gaps", () => {
    const { dt } = new danfo.Series(["2000-01-01", "2020-03-08 02:30:15", NaN]);
    expect(Object.fromEntries(Object.keys(dt).map((part) => [part, dt[part]().values]))).toEqual({
      year: [2000, 2020, NaN],
      month: [0, 2, NaN],
      monthName: ["January", "March", NaN],
      dayOfMonth: [1, 8, NaN],
      dayOfWeek: [6, 0, NaN],
      dayOfWeekName: ["Saturday", "Sunday", NaN],
      hours: [0, 2, NaN],
      minutes: [0, 30, NaN],
      seconds: [0, 15, NaN],
      date: ["2000-01-01", "2020-03-08T02:30:15.000Z", NaN],
    });
  });

  const read = (date) => danfo.toDateTime([date]).date().values[0];

  test.each([
    ["2020.1.31", "2020-01-31"],
    ["1/31/2020, 12:00:00 AM", "2020-01-31"],
    ["1/31/2020 3:05 PM", "2020-01-31T15:05:00.000Z"],
    ["31 January 2020", "2020-01-31"],
    ["Jan 31, 2020 02:00 GMT+0200", "2020-01-31"],
    ["2020-01-31T05:30+05:30", "2020-01-31"],
    [new Date("2020-01-31"), "2020-01-31"],
  ])("toDateTime reads %s", (given, date) => expect(read(given)).toBe(date));

  test.each(["2021-02-29", "31/1/2020", "01.02.2020", "2020.??.??", "Player 17"])(
    "%s is refused",
    (text) => expect(() => read(text)).toThrow(text),
  );

  test("any moment is read back from its text, with or without the zone", () => {
    const moment = fc.date({ min: new Date("1800"), max: new Date("2200"), noInvalidDate: true });
    const property = fc.property(moment, (date) => {
      const text = date.toISOString();
      for (const own of [text, text.slice(0, -1)]) expect(new Date(read(own))).toEqual(date);
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    [{ start: "2020-03-07", end: "2020-03-09" }, "2020-03-07 2020-03-08 2020-03-09"],
    [{ start: "2019-12-30", end: "2020-01-04", freq: "2D" }, "2019-12-30 2020-01-01 2020-01-03"],
    [{ start: "2020-01-31", period: 3, freq: "M" }, "2020-01-31 2020-02-29 2020-03-31"],
    [{ end: "2020-01-01", period: 2, freq: "Y", offset: 5 }, "2015-01-01 2020-01-01"],
    [{ start: "2020-03-08", period: 2, freq: "12H" }, "2020-03-08 2020-03-08T12:00:00.000Z"],
  ])("dateRange(%o)", (options, dates) => expect(danfo.dateRange(options).join(" ")).toBe(dates));

  test("dateRange says what it lacks", () => {
    expect(() => danfo.dateRange({ start: "2020-01-01" })).toThrow(/two of start, end and period/);
    expect(() => danfo.dateRange({ start: "2020", period: 2, freq: "W" })).toThrow(/freq/);
  });

  test("a date is printed, converted and written alike", () => {
    const table = frame([{ day: new Date("2020-01-01") }]);
    expect(format(table).split(/\s+/)).toEqual(["day", "2020-01-01"]);
    expect(table.day.asType("string").values).toEqual(["2020-01-01"]);
    expect(danfo.toCSV(table)).toBe("day\n2020-01-01\n");
  });
});
