package dev.turnbook.quality.models;

import dev.turnbook.command.provider.integration.ConnectionCheck;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.ProviderFailure;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Tests a connection to a model by listing its models, which sends no chat and costs no tokens. */
@Configuration(proxyBeanMethods = false)
class ModelChecks {
  @Bean
  ConnectionCheck openAiCheck(Models models) {
    return new Listing(Provider.OPENAI, models);
  }

  @Bean
  ConnectionCheck anthropicCheck(Models models) {
    return new Listing(Provider.ANTHROPIC, models);
  }

  private record Listing(Provider provider, Models models) implements ConnectionCheck {
    @Override
    public String check(Integration integration) throws InterruptedException {
      try {
        int count = models.countModels(integration);
        return "The provider lists %d %s. No conversation was sent."
            .formatted(count, count == 1 ? "model" : "models");
      } catch (ModelFailure e) {
        throw new ProviderFailure(e.detail());
      }
    }
  }
}
