package dev.turnbook.infra.axon;

import dev.turnbook.application.database.Database;
import dev.turnbook.shared.event.ConversationEvent;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.eventhandling.ResetHandler;

/**
 * The projection that docs/reference/export.md shows: how many transcripts each actor has imported.
 * Here it is no {@code @Component}, since every test's server would then run it.
 */
@ProcessingGroup("imports-by-actor")
record ImportsByActor(Database db) {
  private static final String TABLE =
      """
      CREATE TABLE IF NOT EXISTS imports_by_actor (
        workspace TEXT, actor TEXT, imports BIGINT, PRIMARY KEY (workspace, actor))""";

  ImportsByActor {
    db.update(TABLE);
  }

  /** The write commits with the processor's token, so each event is counted exactly once. */
  @EventHandler
  void on(ConversationEvent.Import event) {
    db.update(
        """
        INSERT INTO imports_by_actor VALUES (?, ?, 1)
        ON CONFLICT (workspace, actor) DO UPDATE SET imports = imports_by_actor.imports + 1""",
        event.stamp().workspace(),
        event.stamp().actor().name());
  }

  @ResetHandler
  void reset() {
    db.update("DELETE FROM imports_by_actor");
  }
}
