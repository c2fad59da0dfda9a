package dev.turnbook.infra.backup;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.application.privacy.ErasureReceipt;
import dev.turnbook.application.privacy.Scrubber;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.command.privacy.erasure.Eraser;
import dev.turnbook.command.privacy.erasure.Erasure;
import dev.turnbook.command.privacy.erasure.ErasureRequest;
import dev.turnbook.command.privacy.erasure.ErasureStore;
import dev.turnbook.command.privacy.erasure.ReceiptStore;
import dev.turnbook.command.privacy.erasure.StraySpans;
import dev.turnbook.command.privacy.erasure.SubjectEraser;
import dev.turnbook.infra.server.Server;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.JacksonException;

/** Makes a data folder from a backup, without what was erased or revoked since. */
public final class Restore {
  private static final Comparator<Erasure> LATEST =
      Comparator.comparing(Erasure::erasedAt).thenComparing(erasure -> erasure.liftedAt() != null);

  private final List<Erasure> erasures = new ArrayList<>();
  private final List<ErasureReceipt> receipts = new ArrayList<>();
  private final List<ErasedTrace> traces = new ArrayList<>();
  private final List<JdbcClient> laterFolders = new ArrayList<>();

  /**
   * How many conversations were erased again, and how many keys ended again.
   *
   * @param keys empty when no later folder of the same database was given
   */
  public record Applied(int erasures, OptionalInt keys) {}

  private record ErasedTrace(
      String workspace, String traceId, String conversation, Set<String> spanIds) {}

  /** Takes the erasures in a later data folder or backup, or in a file of receipts. */
  public void addErasuresOf(Path source) {
    if (Files.isDirectory(source)) {
      JdbcClient sql = Backup.open(source);
      laterFolders.add(sql);
      erasures.addAll(new ErasureStore(sql).all());
      receipts.addAll(receiptsIn(sql));
      traces.addAll(
          sql.sql("SELECT workspace, trace_id, conversation_id, span_ids FROM erased_trace")
              .query(
                  (row, n) ->
                      new ErasedTrace(
                          row.getString(1),
                          row.getString(2),
                          row.getString(3),
                          Set.of(row.getString(4).split(" ", -1))))
              .list());
      return;
    }
    try {
      for (ErasureReceipt receipt :
          Json.INPUT.readerFor(ErasureReceipt.class).<ErasureReceipt>readValues(source).readAll()) {
        erasures.addAll(receipt.erased());
        receipts.addAll(receipt.request() == null ? ofFormat1(receipt.erased()) : List.of(receipt));
      }
    } catch (JacksonException e) {
      throw new OperatorError(
          "%s is no data folder and no file of erasure receipts: %s"
              .formatted(source, Json.explain(e)),
          e);
    }
  }

  public Applied run(Path backup, Settings settings, Clock clock) throws IOException {
    if (!settings.engines().profiles().isEmpty()) {
      throw new OperatorError(
          "restore makes an embedded folder. Unset the engines' variables, and run migrate afterwards.");
    }
    JdbcClient inBackup = Backup.open(backup);
    Set<ErasureReceipt> knownReceipts = Set.copyOf(receiptsIn(inBackup));
    receipts.removeIf(knownReceipts::contains);
    ErasureStore known = new ErasureStore(inBackup);
    List<Erasure> missed =
        erasures.stream()
            .collect(
                Collectors.toMap(
                    Erasure::id, erasure -> erasure, BinaryOperator.maxBy(LATEST), TreeMap::new))
            .values()
            .stream()
            .filter(
                erasure ->
                    known
                        .latest(erasure.id())
                        .filter(earlier -> !earlier.erasedAt().isBefore(erasure.erasedAt()))
                        .isEmpty())
            .toList();
    return Backup.restore(
        backup,
        settings.data(),
        folder -> {
          JdbcClient restored =
              JdbcClient.create(SqliteFile.besideServer(folder.resolve(DataFolder.DATABASE)));
          OptionalInt keys = new LaterRevocations(restored).takeFrom(laterFolders);
          if (!missed.isEmpty() || !traces.isEmpty() || !receipts.isEmpty()) {
            leaseJobsUntil(Long.MAX_VALUE, restored);
            try (Server server =
                Server.start(
                    new Settings(
                        folder,
                        "127.0.0.1",
                        0,
                        0,
                        null,
                        null,
                        KeyAuthenticator.random(),
                        settings.secretKey(),
                        settings.engines(),
                        OutboundHosts.NONE,
                        settings.exportLimit(),
                        settings.questionTokens()),
                    clock)) {
              erase(missed, server.context());
            }
            leaseJobsUntil(0, restored);
          }
          return new Applied(missed.size(), keys);
        });
  }

  private static List<ErasureReceipt> receiptsIn(JdbcClient database) {
    if (!Backup.hasTable(database, "erasure_request")) {
      return ofFormat1(new ErasureStore(database).all());
    }
    ReceiptStore store = new ReceiptStore(database);
    return store.all().stream().map(summary -> ErasureReceipt.read(store, summary)).toList();
  }

  private static List<ErasureReceipt> ofFormat1(List<Erasure> erased) {
    return erased.stream()
        .map(erasure -> ErasureReceipt.of(ErasureRequest.standingFor(erasure), List.of(erasure), 0))
        .toList();
  }

  /** The server that repeats the erasures must send no alert, and it runs no job that is leased. */
  private static void leaseJobsUntil(long millis, JdbcClient restored) {
    if (Backup.hasTable(restored, "job")) {
      restored.sql("UPDATE job SET lease = NULL, leased_until = ?").param(millis).update();
    }
  }

  private void erase(List<Erasure> missed, BeanFactory server) {
    Eraser eraser = server.getBean(Eraser.class);
    missed.forEach(erasure -> eraser.repeat(erasure));
    SubjectEraser subjects = server.getBean(SubjectEraser.class);
    receipts.forEach(
        receipt ->
            subjects.keepReceipt(
                requireNonNull(receipt.request()), receipt.heldTraces(), receipt.erased()));
    traces.forEach(
        trace ->
            server
                .getBean(StraySpans.class)
                .erase(
                    new Caller(trace.workspace, new Actor("admin", "admin")),
                    trace.traceId,
                    trace.conversation,
                    trace.spanIds));
    // Spans that waited in the backup's inbox must meet the block before it is lifted.
    try {
      server.getBean(Freshness.class).awaitMerged(Duration.ofHours(1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new OperatorError("Interrupted", e);
    }
    missed.stream()
        .filter(erasure -> erasure.liftedAt() != null)
        .forEach(erasure -> eraser.lift(erasure.caller(), erasure.id()));
    if (!server.getBean(Scrubber.class).scrub()) {
      throw new OperatorError(
          "The restored files could not be cleared of erased content. Run restore again.");
    }
  }
}
