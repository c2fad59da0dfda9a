package dev.turnbook.quality.ask;

import dev.turnbook.command.provider.integration.Provider;

/** What any reader may know of a connection to a model: not its address, key or errors. */
public record ModelConnection(String id, String name, Provider type) {}
