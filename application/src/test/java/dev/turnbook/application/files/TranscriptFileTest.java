package dev.turnbook.application.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TranscriptFileTest implements RecordSink {
  private final List<JsonNode> imports = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private ImportHints hints = new ImportHints("", "", "");

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "|"})
  void interleavedChatsAreReadPastTitlesEmptyRowsAndRepeatedHeaders(String separator)
      throws IOException {
    String file =
        """
        Chats of May, all desks

        Session ID~Speaker~Message
        a~Visitor~"One~ ""two""
        three"
        b~user~Hello
        ~~
        Session ID~Speaker~Message
        a~AI Agent~Four
        """;

    TranscriptFile.read("stdin", file.replace("~", separator).getBytes(UTF_16), hints, this);

    assertThat(said())
        .containsExactly(
            "a user One" + separator + " \"two\"\nthree", "a assistant Four", "b user Hello");
    assertThat(refusals).isEmpty();
    assertThat(notes.get(0)).startsWith(":1 Passed over");
  }

  @Test
  void otherColumnsAreKeptOnTheChatOrOnItsMessages() throws IOException {
    csv("chat,role,text,Plan,User ID\na,Bot,Hi,pro,staff-1\na,user,Hey,pro,u-7\n");

    assertThat(imports.get(0))
        .isEqualTo(
            json(
                """
                {'externalId':'a','format':'openai','userId':'u-7','metadata':{'Plan':'pro'},'messages':[
                {'role':'assistant','content':'Hi','name':'Bot','columns':{'User ID':'staff-1'}},
                {'role':'user','content':'Hey','columns':{'User ID':'u-7'}}]}"""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1796115600                   | 2026-12-01T09:00:00Z
          1796115600250                | 2026-12-01T09:00:00.250Z
          1796115600.25                | 2026-12-01T09:00:00.250Z
          2026-12-01T10:00:00.5+01:00  | 2026-12-01T09:00:00.500Z
          2026-12-01 09:00:00 UTC      | 2026-12-01T09:00:00Z
          2026/12/01 04:00 -0500       | 2026-12-01T09:00:00Z
          2026-12-01                   | 2026-12-01T00:00:00Z
          01.12.2026 9:00              | 2026-12-01T09:00:00Z
          12/13/2026 12:05 AM          | 2026-12-13T00:05:00Z
          13/12/2026 21:00             | 2026-12-13T21:00:00Z
          Dec 1, 2026, 9:00 pm         | 2026-12-01T21:00:00Z
          Tue, 01 Dec 2026 09:00:00 GMT | 2026-12-01T09:00:00Z
          2026-12-01 10:00:00 +0100 CET | 2026-12-01T09:00:00Z
          2026-12-01 09:00:00,250      | 2026-12-01T09:00:00.250Z
          1 May 2026 09:00             | 2026-05-01T09:00:00Z
          """)
  void timesAreReadAsPeopleWriteThem(String written, String time) throws IOException {
    csv("chat;role;text;time\na;user;q;" + written);

    assertThat(refusals).isEmpty();
    assertThat(imports.get(0).at("/messages/0/timestamp").asString()).isEqualTo(time);
  }

  @Test
  void oneDayPastTheTwelfthSettlesTheFilesDates() throws IOException {
    csv("chat,role,text,Time,Date\na,user,q,9:00,01/02/2026\nb,user,q,9:00,01/13/2026\n");

    assertThat(imports.get(0).at("/messages/0/timestamp").asString())
        .isEqualTo("2026-01-02T09:00:00Z");
  }

  @Test
  void aFileThatRunsBackwardsIsTurnedRoundWithItsTies() throws IOException {
    csv("chat,role,text,ts\na,user,3,1796115660\na,bot,2,1796115600\na,user,1,1796115600\n");

    assertThat(said()).containsExactly("a user 1", "a assistant 2", "a user 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b,Robin,q,            | The role "Robin" is not known
          b,,q,                 | This row has no role
          b,user,yes, please,x  | The header has 4 cells and this row has 5
          b,user                | The header has 4 cells and this row has 2
          b,user,q,01/02/2026   | Give --dates
          b,user,q,13/02/26     | Give --dates
          b,user,q,2026-02-30   | "2026-02-30" is no time
          b,user,q,46357.375    | "46357.375" is a spreadsheet's count
          """)
  void aBadRowCostsItsChatAndNoOther(String row, String cause) throws IOException {
    csv(
        "chat,role,text,time\r\na,user,\"two\r\nlines\",\r\n\r\nb,user,q,\r\n"
            + row
            + "\r\nc,user,q,");

    assertThat(refusals).singleElement().asString().startsWith(":6 The chat \"b\"").contains(cause);
    assertThat(imports).map(body -> body.path("externalId").asString()).containsExactly("a", "c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          chat_id,session_id,role,text~a,b,user,q | :1 The chat column could be any of "chat_id", "session_id"
          id,role,text~1,user,q                   | :1 No chat column was recognised among "id", "role", "text"
          a,user,q~a,bot,r                        | :1 No chat column
          chat,role,text~a,user,q~a,bot,"r~b,c,d  | :3 A quoted cell in this row is not closed
          chat,role,text~a,user,q~a,bot,café      | :3 This line has bytes that are not UTF-8
          chat,role,text~a,user,~a,bot,           | :2 The chat "a" is left out. It has no text
          chat,role,text~,user,q~a,bot,r          | :2 The chat "a" is left out. This row has no chat id
          chat,role,text~a,user,q~#N/A,bot,r      | :3 The chat "a" is left out. This row has no chat id
          chat,role,text~NULL,user,q~NULL,bot,r   | :2 This row has no chat id
          chat,role,text~1.23E+15,user,q          | :2 The chat "1.23E+15" is left out. A spreadsheet
          """)
  void aDoubtAboutTheFileIsNamedWithItsLine(String file, String refusal) throws IOException {
    TranscriptFile.read("a.csv", file.replace('~', '\n').getBytes(ISO_8859_1), hints, this);

    assertThat(refusals).singleElement().asString().startsWith(refusal);
    assertThat(imports).isEmpty();
  }

  @Test
  void aLineBreakOutsideQuotesCutsNoMessageAndAFooterCostsNoChat() throws IOException {
    csv("chat,role,text\na,user,Dear desk\nmy kettle leaks\nb,user,Hello\n2 chats in all\n");

    assertThat(said()).containsExactly("b user Hello");
    assertThat(refusals.get(0)).startsWith(":3 The chat \"a\"").contains("line break");
  }

  @Test
  void hintsSettleWhatTheFileDoesNot() throws IOException {
    hints = new ImportHints("chat=#, role=wer, text=Chat", "Kundin=user", "mdy");

    csv("#,Wer,Chat,Text,Date\n7,KUNDIN,Moin,other,1/2/26\n");

    assertThat(said()).containsExactly("7 user Moin");
    assertThat(imports.get(0).at("/messages/0/timestamp").asString()).startsWith("2026-01-02");
    assertThatThrownBy(() -> new ImportHints("who=Wer", "", "")).hasMessageContaining("\"role\"");
  }

  @Test
  void aProvidersObjectGetsAFormatAndAnIdAndKeepsItsOtherFields() throws IOException {
    String turns = "[{'role':'user','content':'q'}]";

    jsonl("{'thread_id':7,'id':'row-1','tools':[1],'history':%s}".formatted(turns));
    jsonl("{'messages':%s}{'messages':%s}{'run':2,'messages':%s}".formatted(turns, turns, turns));

    assertThat(imports.get(0))
        .isEqualTo(
            json(
                "{'externalId':7,'id':'row-1','format':'openai','metadata':{'id':'row-1','tools':[1]},'messages':%s}"
                    .formatted(turns)));
    assertThat(imports.get(1).path("externalId"))
        .isEqualTo(imports.get(2).path("externalId"))
        .isNotEqualTo(imports.get(3).path("externalId"));
    assertThat(notes).hasSize(3).anyMatch(note -> note.contains("hash of their content"));
  }

  @Test
  void anImportOfOurOwnPassesAsItIsAndADoubtfulObjectIsRefused() throws IOException {
    String own = "{'externalId':'a','turns':[],'messages':[{'role':'user','parts':[]}]}";

    jsonl(own + "\n{'role':'user','content':'q'}\n{'input':[{'role':1}],'output':[{'role':1}]}");

    assertThat(imports).containsExactly(json(own));
    assertThat(refusals)
        .satisfiesExactly(
            first -> assertThat(first).startsWith(":2 This is one message"),
            second -> assertThat(second).startsWith(":3 The messages could be any of"));
  }

  @Test
  void timesUnderOtherNamesDateAChatAndItsMessages() throws IOException {
    jsonl(
        """
        {'id':1,'created_at':'2026-03-01 09:00','messages':[{'role':'user','content':'q','time':2.5}]}
        {'id':2,'date':'2026-03-01','messages':[{'role':'user','content':'q','createdAt':1796115600}]}
        """);

    assertThat(imports.get(0).path("startedAt").asString()).isEqualTo("2026-03-01T09:00:00Z");
    assertThat(imports.get(0).at("/messages/0").has("timestamp")).isFalse();
    assertThat(imports.get(1).has("startedAt")).isFalse();
    assertThat(imports.get(1).at("/messages/0/timestamp").asString())
        .isEqualTo("2026-12-01T09:00:00Z");
  }

  @Test
  void aNullIsNoChatIdAndAnObjectThatIsNoChatIsCalledSo() throws IOException {
    String chat = "{'id':'k','session_id':null,'messages':[{'role':'user','content':'q'}]}";

    jsonl(chat + "\n{'id':'c','turns':[" + chat + "]}");

    assertThat(said()).containsExactly("k user q");
    assertThat(refusals).singleElement().asString().startsWith(":2 No list of messages");
  }

  @Test
  void aMissingTimeMovesNoMessage() throws IOException {
    csv("chat,role,text,Date,Time\na,user,1,2026-12-01,9:00\na,bot,2,2026-12-01,\n");
    csv("chat,role,text,time\nb,user,1,2026-12-01 9:00\nb,bot,2,NULL\n");

    assertThat(refusals).singleElement().asString().contains("a date but no time of day");
    assertThat(said()).containsExactly("b user 1", "b assistant 2");
  }

  @Test
  void rolesThatMayMeanSomethingElseAreNoted() throws IOException {
    String file = "chat,role,text,ts\na,Contact,1,\na,System,Bo joined,\na,User,2,\n";

    csv(file);
    hints = new ImportHints("", "User=assistant,system=assistant", "");
    csv(file);

    assertThat(notes)
        .satisfiesExactly(
            first -> assertThat(first).contains("\"Contact\", \"User\" are all read as the user"),
            second -> assertThat(second).contains("System rows become instructions"));
    assertThat(said()).endsWith("a user 1", "a assistant Bo joined", "a assistant 2");
  }

  @Test
  void helpDesksHeadersAndRolesAreKnown() throws IOException {
    csv("ConversationSid,Author Type,Comment,DateCreated\na,lead,1,\na,admin,2,\na,AgentBot,3,\n");

    assertThat(said()).containsExactly("a user 1", "a assistant 2", "a assistant 3");
    assertThat(notes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[%s,%s]", "[\n  %s,\n  %s\n]\n", "[[%s,%s]]", "[\n [\n  %s,\n  %s\n ]\n]"})
  void aBareArrayOfMessagesIsAChatWithoutAnId(String layout) throws IOException {
    Object[] messages = {"{'content':'q','role':'user'}", "{'role':'assistant','content':'r'}"};

    jsonl(layout.formatted(messages));
    jsonl("{'messages':[%s,%s]}".formatted(messages));

    assertThat(refusals).isEmpty();
    assertThat(imports).hasSize(2).containsOnly(imports.get(1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'role':'user','content':'q'},{'role':",
        "[\n  {'role':'user','content':'q'},\n  {oops},\n  {'role':'user','content':'q'}\n]",
        "[{'chat_id':1,'role':'user','content':'q'},{'chat_id':2,'role':'user','content':'q'}]"
      })
  void anArrayThatIsBrokenOrMixesChatsCostsNoOther(String bad) throws IOException {
    jsonl("[{'role':'user','content':'q'}]\n" + bad + "\n[{'role':'user','parts':[]}]");

    assertThat(refusals).singleElement().asString().startsWith(":2 ");
    assertThat(imports).hasSize(2).allMatch(body -> body.has("externalId"));
  }

  @Test
  void theChatsInsideAWrapperAreRead() throws IOException {
    String turns = "[{'role':'user','content':'q'}]";

    jsonl("{'data':[{'id':'a','messages':%s},7,%s],'has_more':false}".formatted(turns, turns));

    assertThat(said()).hasSize(2).startsWith("a user q");
    assertThat(refusals).containsExactly(":1 (item 2) Not a JSON object");
    assertThat(notes.get(0)).contains("Passed over", "has_more");
  }

  @Test
  void textKeepsItsSpacesUnlessEverySeparatorIsPadded() throws IOException {
    csv("chat,role,text,User ID\na,user,  one , u-7 \na,bot, \"two, three\",u-7\n");
    csv("chat, role, text\nb, user, one \nb, bot, \" two, three\"\n");

    assertThat(said())
        .containsExactly(
            "a user   one ", "a assistant two, three", "b user one", "b assistant  two, three");
    assertThat(imports.get(0).path("userId").asString()).isEqualTo("u-7");
  }

  @Test
  void aRowWithAQuestionAndAnAnswerGivesTwoMessages() throws IOException {
    csv("Session,Question,Answer,ts\na,3,,1796115660\na,1,2,1796115600\n");
    hints = new ImportHints("question=Frage,answer=Antwort", "", "");
    csv("chat,Antwort,Frage\nb,2,1\n");

    assertThat(said())
        .containsExactly("a user 1", "a assistant 2", "a user 3", "b user 1", "b assistant 2");
    assertThat(imports.get(1).at("/messages/1"))
        .isEqualTo(json("{'role':'assistant','content':'2'}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Total: 12 rows", "Total: 12 rows,,", ",,12 rows", "Total,,12", "12 rows\nBy Bo"})
  void aFooterIsPassedOverWhereverTheIdsAre(String footer) throws IOException {
    csv("role,chat,text\nuser,a,q\n" + footer);
    csv("chat,role,text\nb,user,q\n" + footer);
    csv("text,role,chat\nq,user,c\n" + footer);

    assertThat(said()).containsExactly("a user q", "b user q", "c user q");
    assertThat(refusals).isEmpty();
    assertThat(notes).anyMatch(note -> note.startsWith(":3 Passed over"));
  }

  @Test
  void anIdOnAChatsFirstRowAloneHoldsForTheRowsBelow() throws IOException {
    csv("chat,role,text\na,user,1\n,bot,2\nb,user,1\n,bot,2\n,,Total: 4 rows\n");
    csv("chat,role,text\nc,user,1\nc,bot,2\n,user,3\n");
    csv("chat,role,text\nd,user,1\n,Robin,2\n");

    assertThat(said()).containsExactly("a user 1", "a assistant 2", "b user 1", "b assistant 2");
    assertThat(refusals)
        .satisfiesExactly(
            first -> assertThat(first).contains("\"c\" is left out. This row has no chat id"),
            second -> assertThat(second).contains("\"d\" is left out. The role"));
  }

  @Test
  void idsThatWereAllWrittenAsFloatsAreWholeAgain() throws IOException {
    csv("chat,role,text\n1017.0,user,1\n,bot,2\n1020.0,user,1\nTotal,,\n");
    csv("chat,role,text\n1.0,user,1\n1.1,user,1\n");

    assertThat(said())
        .containsExactly(
            "1017 user 1", "1017 assistant 2", "1020 user 1", "1.0 user 1", "1.1 user 1");
  }

  /** Each row is a chat, a role, a text, a time and a turn. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "b,bot,2,9:05,~b,user,1,9:05,~a,bot,2,9:00,~a,user,1,9:00,",
        "b,user,1,9:05,~b,bot,2,9:05,~a,user,1,9:00,~a,bot,2,9:00,",
        "b,bot,1,9:05,~b,user,2,9:05,~a,bot,1,9:00,~a,user,2,9:00,~a,bot,3,9:00,",
        "a,user,3,9:05,~a,bot,4,9:05,~a,user,1,9:00,~a,bot,2,9:00,",
        "a,bot,4,9:05,2~a,user,3,9:05,2~a,bot,2,9:00,1~a,user,1,9:00,1",
        "a,user,2,9:00,9~a,bot,3,9:00,10~a,bot,1,9:00,8",
        "a,user,3,9:05,0~a,bot,2,9:00,1~a,user,1,9:00,2"
      })
  void timesThatTieReverseNoChat(String rows) throws IOException {
    csv("chat,role,text,time,turn\n" + rows.replace('~', '\n').replace(",9:", ",2026-12-01 9:"));

    assertThat(refusals).isEmpty();
    assertThat(imports)
        .isNotEmpty()
        .allSatisfy(body -> assertThat(body.findValuesAsString("content")).isSorted());
  }

  @Override
  public void accept(FileRecord record) {
    imports.add(Json.OWN.readTree(record.bytes()));
  }

  @Override
  public void unreadable(String place, String cause) {
    refusals.add(place + ' ' + cause);
  }

  @Override
  public void note(String place, String remark) {
    notes.add(place + ' ' + remark);
  }

  private void csv(String text) throws IOException {
    TranscriptFile.read("a.csv", text.getBytes(UTF_8), hints, this);
  }

  private void jsonl(String text) throws IOException {
    TranscriptFile.read("", text.replace('\'', '"').getBytes(UTF_8), hints, this);
  }

  private static JsonNode json(String text) {
    return Json.OWN.readTree(text.replace('\'', '"'));
  }

  /** Each message, after its chat's id. */
  private List<String> said() {
    List<String> said = new ArrayList<>();
    for (JsonNode body : imports) {
      for (JsonNode message : body.path("messages")) {
        said.add(
            String.join(
                " ",
                body.path("externalId").asString(),
                message.path("role").asString(),
                message.path("content").asString()));
      }
    }
    return said;
  }
}
