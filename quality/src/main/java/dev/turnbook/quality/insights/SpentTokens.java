package dev.turnbook.quality.insights;

import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;

/**
 * What a call is charged. Where the provider may have billed it and gave no count, that is its
 * most.
 */
final class SpentTokens {
  private SpentTokens() {}

  static long of(ModelRequest request, ModelReply reply) {
    return reply.tokens().total() > 0 ? reply.tokens().total() : request.mostTokens();
  }

  static long of(ModelRequest request, ModelFailure failure) {
    return failure
        .tokens()
        .map(ModelReply.Tokens::total)
        .filter(total -> total > 0 || failure.kind() != ModelFailure.Kind.BAD_ANSWER)
        .orElse(request.mostTokens());
  }
}
