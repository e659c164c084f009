// Walls, floors and props: lit at the vertices, with shadows.
Shader "Gallery/Matte" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Far ("Colour that it fades to", Color) = (1, 1, 1, 1)
        _Fade ("The fade is dot(this, world position)", Vector) = (0, 0, 0, 0)
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #include "Gallery.cginc"

            float3 _Color, _Far;
            float4 _Fade;

            struct v2f {
                float4 pos : SV_POSITION;
                float3 shade : TEXCOORD0;
                float3 sun : TEXCOORD1;
                SHADOW_COORDS(2)
            };

            v2f vert(appdata_base v) {
                float3 normal = UnityObjectToWorldNormal(v.normal);
                float3 color = lerp(_Color, _Far, saturate(dot(_Fade, mul(unity_ObjectToWorld, v.vertex))));
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.shade = color * SkyLight(normal);
                o.sun = color * SunLight(normal);
                TRANSFER_SHADOW(o)
                return o;
            }

            float4 frag(v2f i) : SV_Target { return float4(i.shade + i.sun * SHADOW_ATTENUATION(i), 1); }
            ENDCG
        }
    }
    FallBack "VertexLit"
}
