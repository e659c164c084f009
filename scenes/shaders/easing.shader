// A card that plots one easing curve, with a bead that rides it. Copies stand on whole numbers, five
// to a row, and take their curve from their place.
Shader "Gallery/Easing" {
    SubShader {
        Tags { "Queue" = "Transparent" "DisableBatching" = "True" }
        Blend One OneMinusSrcAlpha
        ZWrite Off Cull Off

        CGINCLUDE
        #pragma vertex vert
        #pragma fragment frag
        #pragma target 3.0
        #include "Gallery.cginc"
        #include "UndulaEasing.cginc"

        float Index() { return round(ObjectOrigin().x) + (ObjectOrigin().y < 0 ? 7 : 2); }

        float2 Plot(float t) {
            float values[10] = {
                UndulaEaseInOutSine(t), UndulaEaseInQuad(t),    UndulaEaseOutCubic(t),  UndulaEaseInOutQuart(t),
                UndulaEaseInQuint(t),   UndulaEaseOutExpo(t),   UndulaEaseInOutCirc(t), UndulaEaseInOutBack(t),
                UndulaEaseOutElastic(t), UndulaEaseOutBounce(t)};
            return (float2(t, values[(int)Index()]) - 0.5) * float2(0.64, 0.56);
        }

        float3 Hue() { return 0.7 + 0.3 * cos(UNITY_TWO_PI * (Index() / 11.5 + float3(0.05, 0.72, 0.38))); }
        float Progress() { return saturate(1.2 * UndulaPingPong(CYCLES) - 0.1); }

        struct v2f { float4 pos : SV_POSITION; float2 place : TEXCOORD0; float3 hue : COLOR; };

        v2f Place(float2 position, float2 place) {
            v2f o = {UnityObjectToClipPos(float3(position, 0)), place, Hue()};
            return o;
        }
        ENDCG

        Pass {
            Name "CARD"
            CGPROGRAM
            v2f vert(appdata_base v) {
                float2 position = (v.texcoord.xy - 0.5) * float2(1, 1.2);
                return Place(position, position);
            }

            float4 frag(v2f i) : SV_Target {
                float outside = length(max(abs(i.place) - float2(0.36, 0.46), 0)) - 0.09;
                float card = saturate(0.5 - outside / fwidth(i.place.x));
                return card * float4(i.hue * (0.14 - 0.1 * i.place.y) + float3(0.03, 0.03, 0.09), 0.75);
            }
            ENDCG
        }

        Pass {
            Name "AREA"
            CGPROGRAM
            v2f vert(appdata_base v) {
                float2 top = Plot(min(v.texcoord.x, Progress()));
                float2 position = float2(top.x, lerp(-0.42, top.y, v.texcoord.y));
                return Place(position, position);
            }

            float4 frag(v2f i) : SV_Target { return float4(i.hue, 1) * 0.6 * (i.place.y + 0.42); }
            ENDCG
        }

        Pass {
            Name "CURVE"
            CGPROGRAM
            v2f vert(appdata_base v) {
                float t = v.texcoord.x;
                float2 along = normalize(Plot(t + 0.01) - Plot(t - 0.01));
                return Place(Plot(t) + float2(-along.y, along.x) * (v.texcoord.y - 0.5) * 0.022, float2(t - Progress(), 0));
            }

            float4 frag(v2f i) : SV_Target { return float4(i.hue * (i.place.x > 0 ? 0.45 : 1.0), 1); }
            ENDCG
        }

        Pass {
            Name "BEAD"
            CGPROGRAM
            v2f vert(appdata_base v) {
                float2 offset = (v.texcoord.xy - 0.5) * 0.32;
                return Place(Plot(Progress()) + offset, offset);
            }

            float4 frag(v2f i) : SV_Target {
                float bead = saturate(0.5 + (0.04 - length(i.place)) / fwidth(i.place.x));
                float halo = saturate(1 - length(i.place) / 0.16);
                return float4(lerp(i.hue * halo * halo, 1, bead), bead);
            }
            ENDCG
        }
    }
}
