/** Asks a model of a workspace's connection: an OpenAI-compatible server or Anthropic's API. */
@NullMarked
package dev.turnbook.quality.models;

import org.jspecify.annotations.NullMarked;
