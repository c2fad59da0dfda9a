package dev.turnbook.query.readmodel.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoCommandException;
import com.mongodb.ServerAddress;
import dev.turnbook.shared.failure.Outage;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;

class DriverFailuresTest {
  /** Atlas cannot run here, so its answer is made up, with its code. */
  @Test
  void aCommandThatASharedTierLacksSetsNothingAside() {
    var refusal =
        new MongoCommandException(
            BsonDocument.parse("{ok: 0, code: 8000, codeName: 'AtlasError'}"), new ServerAddress());

    assertThat(DriverFailures.translate(refusal)).isInstanceOf(Outage.class);
  }
}
