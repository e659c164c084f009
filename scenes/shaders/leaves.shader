// Leaves for a vine, cut out of a ribbon: the stem's own curve, as a tube of two sides. Each leaf
// opens once the tip has passed it.
Shader "Gallery/Leaves" {
    Properties {
        _Root ("Root", Color) = (0.1, 0.4, 0.3, 1)
        _Middle ("Middle", Color) = (0.3, 0.7, 0.3, 1)
        _Tip ("Tip", Color) = (0.9, 1, 0.5, 1)
        _Count ("Leaves on each side", Float) = 16
        _Length ("Longest leaf", Float) = 0.5
    }
    SubShader {
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" "DisableBatching" = "True" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Vine.cginc"

            float3 _Root, _Middle, _Tip;
            float _Count, _Length;

            struct v2f { float4 pos : SV_POSITION; float3 ribbon : TEXCOORD0; float3 color : COLOR; };

            v2f vert(appdata_base v) {
                float along = v.texcoord.y;
                float width = _Length * (1 - 0.88 * along);
                v2f o;
                o.pos = UnityObjectToClipPos(Sway(v.vertex.xyz + v.normal * width, along));
                // Across is divided by the width for each pixel, or the stem's line would zigzag.
                // The leaves crowd together as they get smaller.
                o.ribbon = float3(cos(v.texcoord.x * UNDULA_TURN) * width, width, along * (0.5 + 0.5 * along));
                o.color = Gradient(_Root, _Middle, _Tip, along);
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float across = i.ribbon.x / i.ribbon.y, outward = abs(across);
                float stagger = across > 0 ? 0.5 : 0.0;
                float row = i.ribbon.z * _Count - 0.9 * outward + stagger;
                float stalk = (floor(row) + 0.5 - stagger) / _Count;
                float size = saturate(4 * UndulaVineMask(stalk * (1.6 - 0.6 * stalk) + 0.03, _Grow));
                float fromRib = frac(row) - 0.5;
                float halfWidth = 1.6 * outward * (size - outward);
                clip(min(halfWidth - abs(fromRib) * size - 0.001, min(stalk, 0.97 - stalk)));
                return float4(i.color * (0.72 + 0.3 * outward + (fromRib > 0 ? 0.14 : 0.0)), 1);
            }
            ENDCG
        }
    }
}
