/** Voice calls from ElevenLabs, Vapi and Retell: webhooks, backfill and live monitoring. */
@NullMarked
package dev.turnbook.command.provider.voice;

import org.jspecify.annotations.NullMarked;
