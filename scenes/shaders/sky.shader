// A gradient with a glow, behind everything. It is coloured at the vertices of a 1 by 1 grid, which
// it spreads over the screen.
Shader "Gallery/Sky" {
    Properties {
        _Low ("Low", Color) = (1, 0.8, 0.6, 1)
        _Middle ("Middle", Color) = (0.9, 0.5, 0.5, 1)
        _High ("High", Color) = (0.2, 0.2, 0.5, 1)
        _Horizon ("Where the gradient starts, from the bottom", Range(0, 1)) = 0
        _Glow ("Glow", Color) = (0, 0, 0, 1)
        _GlowArea ("Glow's centre (xy) and reach (zw)", Vector) = (0.5, 0.5, 0.3, 0.5)
    }
    SubShader {
        Tags { "Queue" = "Background" "DisableBatching" = "True" }
        Pass {
            ZWrite Off ZTest Always Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Gallery.cginc"

            float3 _Low, _Middle, _High, _Glow;
            float4 _GlowArea;
            float _Horizon;

            struct v2f { float4 pos : SV_POSITION; float3 color : COLOR; };

            v2f vert(appdata_base v) {
                float2 uv = v.texcoord.xy;
                float t = saturate((uv.y - _Horizon) / (1 - _Horizon));
                float3 color = lerp(lerp(_Low, _Middle, t), lerp(_Middle, _High, t), t);
                float2 offset = (uv - _GlowArea.xy) / _GlowArea.zw;
                v2f o;
                o.pos = float4((2 * uv - 1) * float2(1, _ProjectionParams.x), 0.5, 1);
                o.color = color + (1 - color) * _Glow * exp(-dot(offset, offset));
                return o;
            }

            float4 frag(v2f i) : SV_Target { return float4(i.color, 1); }
            ENDCG
        }
    }
}
