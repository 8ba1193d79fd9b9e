format: 1
family: act
dim_model: 64
n_heads: 4
dim_feedforward: 192
feedforward_activation: relu
pre_norm: true
dropout: 0.0
inputs: {observation.state: 5, observation.environment_state: 21}
cameras: []
resize_shape: null
vision_backbone: resnet18
vision_stages: 4
texts: []
action_size: 5
relative_actions: false
n_obs_steps: 1
n_action_steps: 4
temporal_ensemble_coeff: null
chunk_size: 8
n_encoder_layers: 2
n_decoder_layers: 1
use_vae: true
latent_dim: 8
n_vae_encoder_layers: 1
kl_weight: 10.0
encoder_dims: [192, 192]
