package dev.turnbook.quality.ask;

import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.shared.identity.Caller;
import java.util.List;

/** The tools with which a model reads a workspace. None changes anything or calls out. */
public interface ReadingTools {
  List<ModelRequest.Tool> describe();

  /**
   * Reads as the caller, in the access log. A failure is a result too, which the model can mend.
   */
  String call(Caller caller, ModelReply.ToolCall call);
}
