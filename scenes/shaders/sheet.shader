// A wave that shows its mesh: each triangle is flat, and the cells' edges are drawn.
Shader "Gallery/Sheet" {
    Properties {
        _Low ("Low", Color) = (0.25, 0.15, 0.7, 1)
        _Middle ("Middle", Color) = (0.95, 0.3, 0.55, 1)
        _High ("High", Color) = (1, 0.85, 0.45, 1)
        _Cells ("Cells along each side", Float) = 4
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #include "Gallery.cginc"
            #include "UndulaDeform.cginc"

            float3 _Low, _Middle, _High;
            float _Cells;

            struct v2f { float4 pos : SV_POSITION; float2 cell : TEXCOORD0; float3 position : TEXCOORD1; };

            v2f vert(appdata_base v) {
                v2f o;
                o.position = UndulaWave(v.vertex.xyz, float3(0, 1, 0), 0.26, float3(3.9, 0, 1.3), CYCLES * UNDULA_TURN, 0);
                o.pos = UnityObjectToClipPos(o.position);
                o.cell = v.texcoord.xy * _Cells;
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float3 normal = normalize(cross(ddx(i.position), ddy(i.position)));
                normal = UnityObjectToWorldNormal(normal * sign(normal.y));
                float3 color = Gradient(_Low, _Middle, _High, 0.5 + i.position.y / 0.52) * (SkyLight(normal) + SunLight(normal));
                float2 pixelsToEdge = abs(i.cell - round(i.cell)) / fwidth(i.cell);
                float edge = saturate(1 - min(pixelsToEdge.x, pixelsToEdge.y));
                return float4(lerp(color, 1, edge * (0.15 + 2.5 / _Cells)), 1);
            }
            ENDCG
        }
    }
}
