import {
  among,
  boxes,
  csv,
  day,
  email,
  id,
  later,
  named,
  reply,
  rider,
  said,
  stamp,
  stars,
  table,
  title,
  titled,
  token,
  wished,
} from "./invented";

const qualtrics = (name, wording, importId, cell) => [name, wording, `{"ImportId":"${importId}"}`, cell];
const FORM = (timestamp) =>
  named({
    Timestamp: timestamp,
    "What is your name?": rider,
    "Why do you ride?": boxes,
    "What went wrong?": said,
  });

export const SURVEY_AND_TICKET_EXPORTS = [
  {
    name: "Qualtrics",
    file: csv(
      table(
        qualtrics("StartDate", "Startdatum", "startDate", stamp),
        qualtrics("EndDate", "Enddatum", "endDate", later),
        qualtrics("Duration (in seconds)", "Dauer (in Sekunden)", "duration", id),
        qualtrics("RecipientEmail", "E-Mail des Empfängers", "recipientEmail", email),
        qualtrics("Q1", "Warum fahren Sie?", "QID1", (index) => `Reason number ${index} on the list`),
        qualtrics("Q2", "Was lief schief?", "QID2_TEXT", said),
        qualtrics("Q3", "Was fehlt?", "QID3_TEXT", wished),
      ),
    ),
    roles: { text: ["Was lief schief?", "Was fehlt?"], date: "Startdatum" },
    text: (index) => `${said(index)}\n${wished(index)}`,
    first: { row: 4 },
  },
  {
    name: "SurveyMonkey",
    file: csv(
      table(
        ["Respondent ID", "", (index) => 11_280_000_000 + index],
        ["Start Date", "", (index) => `03/${day(index)}/2025 12:30:48 AM`],
        ["Email Address", "", email],
        ["How often do you ride?", "Response", among("A few times a week", "Less than once a month")],
        ["Why do you ride?", "To get to work", among("To get to work", "")],
        ["", "Other (please specify)", among("", "Fun", "", "Errands")],
        ["What should we change?", "Open-Ended Response", said],
      ),
      { record_delimiter: "\r\n", bom: true },
    ),
    roles: { text: ["What should we change?"], date: "Start Date", customer: "Email Address" },
    first: { row: 3 },
  },
  {
    name: "Google Forms, saved from Sheets",
    file: csv(
      FORM((index) => `3/${index + 5}/2025 9:50:30`),
      { delimiter: "\t", record_delimiter: "\r\n" },
    ),
    roles: { text: ["What went wrong?"], date: "Timestamp" },
  },
  {
    name: "Google Forms, downloaded",
    file: csv(
      FORM((index) => `2025/03/${day(index)} 12:05:19 PM AST`),
      { quoted: true },
    ),
    roles: { text: ["What went wrong?"], date: "Timestamp" },
  },
  {
    name: "Typeform",
    file: csv(
      table(
        ["#", token],
        ["To get to work", among("To get to work", "")],
        ["Other", ""],
        ["What is <strong>missing</strong> today?", said],
        ["Other", among("", "Fun")],
        ["How likely are you to recommend us?", stars],
        ["Start Date (UTC)", stamp],
        ["Submit Date (UTC)", stamp],
        ["Network ID", token],
      ),
    ),
    roles: {
      text: ["What is missing today?"],
      date: "Start Date (UTC)",
      rating: "How likely are you to recommend us?",
    },
  },
  {
    name: "Alchemer",
    file: csv(
      named({
        "Time Started": stamp,
        "Date Submitted": stamp,
        Status: among("Complete", "Partial"),
        "Speed:How do you find the bikes?": among("Neither good nor bad", "Better than I expected"),
        "Anything\u00A0else to tell us?": said,
      }),
    ),
    roles: { text: ["Anything else to tell us?"], date: "Time Started" },
  },
  {
    name: "Jira",
    file: csv(
      table(
        ["Summary", title],
        ["Issue key", (index) => `BIKE-${index}`],
        ["Issue Type", among("Bug", "Story")],
        ["Project description", "The app with which people hire our bikes"],
        ["Reporter", among("Support One", "Support Two")],
        ["Created", (index) => `${day(index)}/Mar/25 10:38 AM`],
        ["Updated", "01/Apr/25 9:00 AM"],
        ["Fix Version/s", "5.0"],
        ["Votes", among(0, 4)],
        ["Description", (index) => `${said(index)}\n\nh3. Steps\n# Open the app`],
        ["Custom field (Root cause description)", wished],
        ["Comment", (index) => `02/Apr/25 9:00 AM;${token(index)};${reply(index)}`],
        ["Comment", (index) => `03/Apr/25 9:00 AM;${token(index)};${wished(index)}`],
      ),
    ),
    roles: { text: ["Summary", "Description"], date: "Created", votes: "Votes" },
    text: (index) => `${titled(index)}\n\nh3. Steps\n# Open the app`,
  },
  {
    name: "Zendesk",
    file: csv(
      named({
        "Summation column": 1,
        Id: id,
        Requester: rider,
        "Requester id": (index) => 500 + (index % 20),
        "Requester email": email,
        Assignee: among("Agent One", "Agent Two"),
        Group: "Support",
        Subject: said,
        Tags: among("lock bike urgent repeat", "map app crash ios"),
        Status: among("Open", "Solved"),
        Via: among("Mail", "Web form"),
        "Created at": stamp,
        "Updated at": later,
        "Satisfaction Score": among("Offered", "Good"),
        "Category [list]": "-",
      }),
    ),
    roles: { text: ["Subject"], date: "Created at", customer: "Requester id", segments: ["Via"] },
  },
  {
    name: "Intercom, with admins' and bots' messages",
    file: csv(
      named({
        message_id: id,
        message_body: (index) => (index % 3 ? reply(index) : said(index)),
        message_type: "comment",
        message_created_at: stamp,
        message_author_type: among("user", "admin", "bot"),
        message_author_id: token,
        message_author_name: rider,
        conversation_tags: "",
        conversation_created_at: later,
        app_name: "Bikes",
      }),
    ),
    roles: {
      text: ["message_body"],
      date: "message_created_at",
      customer: "message_author_id",
      authorType: "message_author_type",
    },
    text: (index) => (index % 3 ? "" : said(index)),
  },
];
