/** A channel is turned over where it correlates with the mix below this, since adding it would cancel the music. */
const OPPOSED = -0.5;

/** The mean of the channels, except that one in opposite phase to those before it is subtracted. */
export function mixToMono(channels: readonly Float32Array[]): Float32Array {
  const mono = new Float32Array(channels[0]?.length ?? 0);
  for (const channel of channels) {
    let product = 0;
    let mixPower = 0;
    let channelPower = 0;
    for (let i = 0; i < mono.length; i++) {
      product += mono[i] * channel[i];
      mixPower += mono[i] * mono[i];
      channelPower += channel[i] * channel[i];
    }
    const gain = (product < OPPOSED * Math.sqrt(mixPower * channelPower) ? -1 : 1) / channels.length;
    for (let i = 0; i < mono.length; i++) mono[i] += gain * channel[i];
  }
  return mono;
}
