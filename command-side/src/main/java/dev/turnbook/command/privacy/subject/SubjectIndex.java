package dev.turnbook.command.privacy.subject;

import dev.turnbook.command.privacy.masking.MaskingKey;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.json.MetadataValue;
import dev.turnbook.shared.json.MetadataValues;
import dev.turnbook.shared.payload.KeyedHash;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Finds chats by subject, for erasure. It holds a keyed hash of every user id and metadata value
 * that a chat has had. The hashes outlast replaced and expired content, since the rest of the chat
 * is still that person's. An erased chat keeps only the subject that it was erased by.
 */
@Component
public class SubjectIndex {
  /**
   * The {@code source} column of a subject from an import. For spans, the source is the trace's id.
   */
  private static final String IMPORT = "";

  /** The source of the subject that a chat was erased by. */
  private static final String ERASURE = "erasure";

  private final JdbcClient sql;
  private final KeyedHash hash;

  SubjectIndex(JdbcClient sql, MaskingKey key) {
    this.sql = sql;
    this.hash = key.hash();
  }

  /** A user id or a metadata value that a chat can be erased by. */
  public record Subject(String name, String value) {
    public static Subject user(String id) {
      return new Subject("user", id);
    }

    public static Subject metadata(String path, String value) {
      return new Subject("metadata." + path, value);
    }

    /** Finds the chats of the tests that were erased with a conversation. */
    public static Subject conversation(String id) {
      return new Subject("conversation", id);
    }

    /** A number in metadata, however it is spelled. */
    public static Subject number(String path, String spelling) {
      return new Subject("number." + path, MetadataValue.canonical(spelling));
    }
  }

  public void addOfSpans(
      String workspace, String conversation, String traceId, List<ReceivedSpan> spans) {
    addUsers(workspace, conversation, traceId, Labels.userIds(spans));
  }

  public void addUsers(String workspace, String conversation, String traceId, Set<String> userIds) {
    userIds.forEach(id -> add(workspace, conversation, traceId, Subject.user(id)));
  }

  /**
   * Keeps the subjects that a chat was erased by, so that repeating the request gives the same
   * answer.
   */
  public void addOfErasure(String workspace, String conversation, List<Subject> erasedBy) {
    erasedBy.forEach(subject -> add(workspace, conversation, ERASURE, subject));
  }

  public void addOfMetadata(String workspace, String conversation, byte[] json) {
    MetadataValues values = MetadataValues.read(json);
    Labels.userIdsInMetadata(values.topLevel())
        .forEach(id -> add(workspace, conversation, IMPORT, Subject.user(id)));
    values.byPath().stream()
        .map(
            value ->
                value.isNumber()
                    ? Subject.number(value.path(), value.text())
                    : Subject.metadata(value.path(), value.text()))
        .distinct()
        .forEach(subject -> add(workspace, conversation, IMPORT, subject));
  }

  /** Removes user ids whose spans have moved to another chat. */
  public void removeUsers(
      String workspace, String conversation, String traceId, Set<String> userIds) {
    for (String id : userIds) {
      sql.sql("DELETE FROM subject WHERE conversation_id = ? AND source = ? AND hash = ?")
          .params(conversation, traceId, hash(workspace, Subject.user(id)))
          .update();
    }
  }

  public void removeAll(String conversation) {
    sql.sql("DELETE FROM subject WHERE conversation_id = ?").param(conversation).update();
  }

  public List<String> conversations(String workspace, Subject subject) {
    return sql.sql(
            "SELECT DISTINCT conversation_id FROM subject WHERE hash = ? ORDER BY conversation_id")
        .param(hash(workspace, subject))
        .query((row, n) -> row.getString(1))
        .list();
  }

  private void add(String workspace, String conversation, String source, Subject subject) {
    sql.sql(
            "INSERT INTO subject (conversation_id, source, hash) VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
        .params(conversation, source, hash(workspace, subject))
        .update();
  }

  private byte[] hash(String workspace, Subject subject) {
    return Arrays.copyOf(
        hash.of(
            workspace, "subject\0" + subject.name.length() + '\0' + subject.name + subject.value),
        16);
  }
}
