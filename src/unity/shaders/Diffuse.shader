Shader "Legacy Shaders/Diffuse" {
    Properties {
        _Color ("Main Color", Color) = (1, 1, 1, 1)
        _MainTex ("Base (RGB)", 2D) = "white" {}
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #include "Lighting.cginc"
            #include "AutoLight.cginc"
            sampler2D _MainTex;
            float4 _MainTex_ST, _Color;
            struct v2f {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 normal : TEXCOORD1;
                SHADOW_COORDS(2)
            };
            v2f vert(appdata_base v) {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                TRANSFER_SHADOW(o)
                return o;
            }
            float4 frag(v2f i) : SV_Target {
                float facing = saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                float3 light = unity_AmbientSky.rgb + _LightColor0.rgb * facing * SHADOW_ATTENUATION(i);
                return float4(tex2D(_MainTex, i.uv).rgb * _Color.rgb * light, 1);
            }
            ENDCG
        }
    }
    FallBack "Legacy Shaders/VertexLit"
}
