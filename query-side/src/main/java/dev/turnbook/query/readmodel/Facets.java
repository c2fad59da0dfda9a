package dev.turnbook.query.readmodel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.reader.label.Label;
import dev.turnbook.shared.json.MetadataValue;
import dev.turnbook.shared.payload.Sha256;
import java.util.Arrays;
import java.util.Base64;

/**
 * The terms that lists filter by. Each is a hash of workspace, name and value, so one index serves
 * every filter, no list crosses a workspace, and users' keys never reach a query as text.
 */
public record Facets(String workspace) {

  /** The same terms for chats that have turns but are no conversation, so that no list has them. */
  public Facets unlisted() {
    return new Facets(workspace + "\0unlisted");
  }

  /** The facet of every conversation of the workspace. */
  public String any() {
    return of("", "");
  }

  public String externalId(String externalId) {
    return of("externalId", externalId);
  }

  public String source(MessageSource source) {
    return of("source", source.label());
  }

  /** The facet of a conversation with a turn that failed. */
  public String failed() {
    return of("failed", "");
  }

  /** The facet of a conversation with a step that failed, whether or not its turn did. */
  public String failedStep() {
    return of("failedStep", "");
  }

  /** The facet of a conversation that was imported more than once. */
  public String reimported() {
    return of("reimported", "");
  }

  /** The facet of a conversation with a turn that differs from its transcript. */
  public String differs() {
    return of("differs", "");
  }

  public String signal(SignalKind kind) {
    return of("signal", kind.label());
  }

  /** The facet is the same for every spelling of a number, since a filter's text has no type. */
  public String metadata(String path, String value) {
    return of("metadata." + path, MetadataValue.canonical(value));
  }

  public String label(Label label, String value) {
    return of(label.field(), value);
  }

  String of(String name, String value) {
    byte[] hash =
        Sha256.of((workspace + '\0' + name.length() + '\0' + name + value).getBytes(UTF_8));
    return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(hash, 15));
  }
}
