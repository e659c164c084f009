// Tone mapping: from linear light of any brightness to linear colours that a screen can show.
#pragma once

// John Hable's filmic curve, with the figures that make it Unity's Neutral.
float3 undula_Filmic(float3 x) {
    const float shoulder = 0.2, slope = 0.29, angle = 0.24, toe = 0.272, toeOver = 0.02, toeUnder = 0.3;
    return (x * (shoulder * x + angle * slope) + toe * toeOver) / (x * (shoulder * x + slope) + toe * toeUnder) - toeOver / toeUnder;
}
float3 undula_NeutralCurve(float3 color) {
    float3 white = undula_Filmic(5.3);
    return undula_Filmic(color / white) / white;
}

// The Academy Color Encoding System 1.0: its reference rendering, and its transform for a monitor.
float3 undula_ToAces(float3 color) {
    return mul(float3x3(0.439701, 0.382978, 0.177335, 0.0897923, 0.813423, 0.0967616, 0.017544, 0.111544, 0.870704), color);
}

// Brightens dark, saturated colours, and darkens saturated reds.
float3 undula_AcesSweeteners(float3 c) {
    float high = max(c.r, max(c.g, c.b)), low = min(c.r, min(c.g, c.b));
    float saturation = (max(high, 1e-4) - max(low, 1e-4)) / max(high, 1e-2);
    float brightness = (c.r + c.g + c.b + 1.75 * sqrt(max(dot(c, c - c.brg), 0))) / 3;
    float off = clamp((saturation - 0.4) / 0.4, -1, 1), vividness = 0.5 + off * (1 - abs(off) / 2);
    c *= 1 + 0.05 * vividness * saturate(0.08 / max(brightness, 1e-6) - 0.5);

    float hue = high == low ? 0 : degrees(atan2(sqrt(3) * (c.g - c.b), 2 * c.r - c.g - c.b));
    float redness = smoothstep(0, 1, 1 - abs(hue) / 67.5);
    c.r += redness * redness * saturation * (0.03 - c.r) * 0.18;
    return c;
}

// From its widest space to the one that it works in, and from that to linear sRGB.
float3 undula_AcesToWorking(float3 c) {
    return mul(float3x3(1.4514393, -0.2365107, -0.2149286, -0.0765538, 1.1762297, -0.0996759, 0.0083161, -0.0060324, 0.9977163), c);
}
float3 undula_AcesToScreen(float3 c) {
    return mul(float3x3(1.70505, -0.62179, -0.08326, -0.13026, 1.1408, -0.01055, -0.024, -0.12897, 1.15297), c);
}
float undula_AcesLuminance(float3 c) { return dot(c, float3(0.272229, 0.674082, 0.0536895)); }

float3 undula_AcesCurve(float3 aces) {
    float3 c = max(undula_AcesToWorking(undula_AcesSweeteners(aces)), 0);
    c = lerp(undula_AcesLuminance(c), c, 0.96);
    // Stephen Hill's fit to the two tone scales together.
    c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.432951) + 0.238081);
    // From a dark room to a dim one.
    c *= pow(max(undula_AcesLuminance(c), 1e-6), 0.9811 - 1);
    return undula_AcesToScreen(lerp(undula_AcesLuminance(c), c, 0.93));
}
